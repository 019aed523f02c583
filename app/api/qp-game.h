/* The one table through which the shell reaches a game. docs/plugins.md walks through an example.
 *
 * Growth: the table and each of its parts start with their own size. New slots are only ever added
 * at the end, and the shell reads those that an older plugin lacks as NULL.
 *
 * Threads: unless a slot says otherwise, any thread may call it, several at once. Two calls share
 * a position only if both take it as const.
 *
 * Ownership: arguments are borrowed. A returned `char *` or `QpPosition *` is the caller's. */
#pragma once

#include "qp-canvas.h"
#include "qp-format.h"
#include "qp-indexing.h"
#include "qp-lines.h"
#include "qp-options.h"
#include "qp-props.h"
#include "qp-scene.h"
#include "qp-search.h"

#include <gmodule.h>

G_BEGIN_DECLS

#define QP_ABI_VERSION 1

typedef struct
{
  const char *id;   /* for scripts: "black" */
  const char *name; /* for players, not yet translated: "Black" */
  const char *sgf;  /* the property that holds its moves: "B" or "W" */
  guint32 color;    /* of its pieces, as 0xRRGGBB */
} QpSideInfo;

typedef enum
{
  QP_RESULT_STYLE_SGF,    /* B+R, W+2.5 */
  QP_RESULT_STYLE_POINTS, /* 1-0, 0-1, 1/2-1/2 */
} QpResultStyle;

typedef struct
{
  gsize size;
  const char *id;             /* lower-case ASCII letters, digits and hyphens */
  const char *name;           /* not yet translated */
  const char *native_name;    /* optional: shown too, where a font has its script */
  const char *summary;        /* optional, not yet translated: one short line */
  const char *gettext_domain; /* optional: translates every string marked "not yet translated" */
  int sgf_game;               /* GM[] */
  QpSideInfo sides[2];
  QpResultStyle result_style;
  const char *sample; /* optional: moves from the default start, for the miniature and the bench */
} QpIdentity;

/* Both lists are optional, and end with an entry whose id is NULL. */
typedef struct
{
  gsize size;
  const QpOption *game;  /* fixed when a game starts: the New Game form and the command's flags */
  const QpOption *style; /* choices of appearance, which the menu offers at any time */
} QpOptionLists;

typedef struct
{
  gsize size;

  /* The start of a game. Each of @options is within its declared range. */
  QpPosition *(*create) (const QpOptions *options, GError **error);
  QpPosition *(*copy) (const QpPosition *position);
  void (*free) (QpPosition *position);

  /* Optional. Sets the @options that would start this game again. */
  void (*get_options) (const QpPosition *position, QpOptions *options);

  QpSide (*get_turn) (const QpPosition *position);

  /* Fills @moves, which has room for QP_MAX_MOVES, and returns how many. None once it is over. */
  int (*list_moves) (const QpPosition *position, QpMove *moves);

  /* Plays any @move between points of the board, or a pass; or else changes nothing and says why.
   */
  gboolean (*play) (QpPosition *position, QpMove move, GError **error);

  /* Optional. Plays a move from a record that `play` refused or that is out of turn, if it can be
   * made on the board at all: records follow other rule books. Changes nothing on failure. */
  gboolean (*force) (QpPosition *position, QpSide side, QpMove move);

  QpOutcome (*get_outcome) (const QpPosition *position);

  /* Optional. How many pieces @side has taken. */
  int (*get_captures) (const QpPosition *position, QpSide side);

  /* Optional. What the side to move must be told, static and not yet translated, or NULL. */
  const char *(*get_alert) (const QpPosition *position);

  /* Optional. What the game's opening is called, static and not yet translated, or NULL. */
  const char *(*get_opening) (const QpPosition *position);

  /* The rest are optional, and for opening rules. A declaration is a move that moves no piece and
   * leaves the turn as it is. One that names no point has only its top byte, and gets a button. A
   * record keeps it as QD[], in the words of `format_move`, and has no number for it. */
  gboolean (*is_declaration) (const QpPosition *position, QpMove move);

  /* Whether the players have each other's first sides. */
  gboolean (*is_swapped) (const QpPosition *position);

  /* What the player to move is to do, static and not yet translated, or NULL if only to move. */
  const char *(*get_prompt) (const QpPosition *position);

  /* Optional. The side that is given odds in the game that begins at @start, or QP_SIDE_NONE. Its
   * player keeps it for a rematch. Without it, the second side opens only where the first has odds.
   */
  QpSide (*get_pupil) (const QpPosition *start);

  /* Optional. Sets in @options the handicap numbered @step: 0 is an even game, and each step is
   * worth about a level. Fails, changing nothing, past the largest that suits the other options. */
  gboolean (*set_handicap) (QpOptions *options, int step);
} QpRules;

/* A move is always read and written in the position before it. */
typedef struct
{
  gsize size;

  /* The move for scripts: plain ASCII with no spaces. */
  char *(*format_move) (const QpPosition *position, QpMove move);

  /* Reads what `format_move` or `label_move` writes, legal or not. QP_MOVE_NONE on failure. */
  QpMove (*parse_move) (const QpPosition *position, const char *text, GError **error);

  /* Optional. The move as players read it. */
  char *(*label_move) (const QpPosition *position, QpMove move, const QpOptions *style);

  /* The value of B[] or W[], and back. QP_MOVE_NONE on failure. */
  char *(*move_to_sgf) (const QpPosition *position, QpMove move);
  QpMove (*move_from_sgf) (const QpPosition *position, const char *value, GError **error);

  /* Describes the start of a game in an SGF root. */
  void (*write_root) (const QpPosition *position, QpProps *root);

  /* The position that a root describes, before `read_setup` has seen that root. */
  QpPosition *(*read_root) (const QpProps *root, GError **error);

  /* Optional. Applies any set-up properties; called for every node, before the node's move.
   * Any failure but QP_ERROR_PARTIAL ends the line there. */
  gboolean (*read_setup) (QpPosition *position, const QpProps *node, GError **error);

  /* The position on one line. */
  char *(*format_position) (const QpPosition *position);

  /* Optional. Fails with QP_ERROR_UNRECOGNISED if @text is no attempt at such a line. */
  QpPosition *(*parse_position) (const char *text, GError **error);

  /* Optional. A point's name, translated, for a screen reader: as the player of @viewer counts. */
  char *(*label_point) (const QpPosition *position, QpPoint point, QpSide viewer);
} QpNotation;

typedef enum
{
  QP_INPUT_PLACE, /* a move puts a piece on a point */
  QP_INPUT_SLIDE, /* a move takes a piece from one point to another */
} QpInput;

typedef struct
{
  gsize size;
  QpInput input;
  double margin;  /* from the outer points to the edge of the wood, in cells */
  double radius;  /* of a piece, in cells */
  int n_variants; /* how many looks one kind of piece has; 0 is 1 */

  /* The same in every position of one game. */
  QpGrid (*get_grid) (const QpPosition *position);

  /* Draws lines and lettering. The shell has drawn the wood. */
  void (*draw_board) (cairo_t *cr, const QpCanvas *canvas);

  /* Draws one piece around the origin, within canvas->radius. The shell draws its shadow. */
  void (*draw_piece) (cairo_t *cr, const QpCanvas *canvas, int kind, int variant);

  /* Adds pieces and marks to an empty @scene. The shell marks the last move. */
  void (*fill_scene) (const QpPosition *position, QpScene *scene);

  /* Optional. A danger to the side to move that @style asks to be told of, static and not yet
   * translated, or NULL. Marks it in @scene, unless that is NULL. */
  const char *(*warn) (const QpPosition *position, const QpOptions *style, QpScene *scene);
} QpBoard;

/* What a plugin keeps about another engine that it talks to. */
typedef struct QpPeer QpPeer;

/* What an engine keeps from one search to the next. Each plugin defines it for itself. */
typedef struct QpEngine QpEngine;

/* Called off the main thread, and never twice at once for one engine. */
typedef struct
{
  gsize size;
  QpEngine *(*create) (void);
  void (*free) (QpEngine *engine);

  /* Reports at least one legal move. @position has one. */
  void (*search) (QpEngine *engine, const QpPosition *position, QpSearch *search);

  guint64 bench_nodes; /* how much of a search takes about a second */

  /* Optional. Has all of the plugin's engines use the network in the file at @path for their top
   * level from now on; with NULL, their own again. On failure nothing changes. */
  gboolean (*use_network) (const char *path, GCancellable *cancellable, GError **error);

  /* Optional. How each of the QP_MAX_LEVEL levels plays, in a few words, not yet translated. */
  const char *const *level_descriptions;
} QpAi;

/* One line of a count. */
typedef struct
{
  const char *label; /* static, not yet translated: "Territory" */
  double points[2];
} QpTally;

#define QP_MAX_TALLIES 8

/* For games whose outcome can be QP_PHASE_COUNTING. Each array has an entry for every point. */
typedef struct
{
  gsize size;

  /* Sets to 1 the pieces that seem dead. Called off the main thread. */
  void (*propose_dead) (const QpPosition *position, guint8 *dead, GCancellable *cancellable);

  /* Changes the player's mind about the piece on @point, and those that share its fate. */
  void (*toggle_dead) (const QpPosition *position, guint8 *dead, QpPoint point);

  /* Gives each side's points, and the side whose territory each point is. */
  void (*count) (const QpPosition *position, const guint8 *dead, double points[2],
                 QpSide *territory);

  /* Optional. Spells out each side's points, given whose @territory each point is: as `count` found
   * it, or as estimated before the end. Fills at most QP_MAX_TALLIES, and returns how many. */
  int (*itemise) (const QpPosition *position, const guint8 *dead, const QpSide *territory,
                  QpTally *tallies);
} QpScoring;

typedef struct
{
  gsize size;
  const QpFormat *const *list; /* optional; ends with NULL */

  /* Optional. How well an SGF tree that is marked as another game, GM[@sgf_game], fits this one.
   * From QP_FIT_LIKELY it gets the tree; short of QP_FIT_CERTAIN the player is told of the doubt.
   */
  QpFit (*claim_sgf) (const QpNode *root, int sgf_game);

  /* Optional. Adds to a tree just read what the program that wrote it left implied, or put in a
   * property of its own. It removes nothing, and changes nothing the second time. */
  void (*complete_sgf) (QpNode *root);

  /* Optional. Adds to @warnings a translated sentence for each thing in @root that is in doubt. */
  void (*check_root) (const QpProps *root, GPtrArray *warnings);

  /* Optional. A result as the game's players word it, in the form of RE[]; or NULL. */
  char *(*read_result) (const char *text);
} QpFormats;

typedef struct
{
  int kind; /* as in a scene */
  QpSide side;
  const char *name; /* not yet translated */
} QpPieceInfo;

/* For setting a position up by hand. */
typedef struct
{
  gsize size;
  const QpPieceInfo *pieces; /* ends with kind 0 */

  /* Adds to @node what `read_setup` needs to turn @before into the pieces of @scene with @turn to
   * move; or else says why that cannot be played from. */
  gboolean (*write) (const QpPosition *before, const QpScene *scene, QpSide turn, QpProps *node,
                     GError **error);
} QpSetup;

/* One section of the page of rules. A diagram that the rules disagree with is not shown. */
typedef struct
{
  const char *title;   /* not yet translated */
  const char *text;    /* not yet translated */
  const char *diagram; /* optional: an SGF record, drawn at its end with its markup */
  const char
    *allowed; /* optional: moves to mark with dots. One slide stands for all of its piece's */
  const char *refused; /* optional: moves to mark with crosses */
  gpointer reserved[3];
} QpTopic;

typedef struct
{
  gsize size;
  const QpTopic *topics; /* ends with a NULL title */
} QpGuide;

/* The game's engine protocol, from both ends. Each call blocks, off the main thread. */
typedef struct
{
  gsize size;

  /* Is an engine, within @limits, until told to quit or the lines end. */
  void (*serve) (QpLines *lines, const QpLimits *limits);

  /* Greets another engine, and gives it the threads and memory of @limits. @settings are its own
   * options, as NAME=VALUE. */
  QpPeer *(*connect) (QpLines *lines, const QpLimits *limits, const char *const *settings,
                      GError **error);
  void (*disconnect) (QpPeer *peer);
  const char *(*get_name) (const QpPeer *peer);
  gboolean (*new_game) (QpPeer *peer, GError **error);

  /* Gets its move after @moves from @start, which nobody has yet checked. The `winrate` is negative
   * if it gave no opinion. With `lines` in @limits it is asked to analyse, and plays nothing. */
  gboolean (*ask) (QpPeer *peer, const QpPosition *start, const QpMove *moves, int n_moves,
                   const QpLimits *limits, QpReport *report, GError **error);

  /* Optional, and ends with NULL. The commands of well-known engines, to offer if they are on PATH.
   */
  const char *const *programs;

  /* Optional. The engine's own options, a line each, as it tells them. */
  char *(*describe_options) (const QpPeer *peer);
} QpProtocol;

/* A local question for the solver. */
typedef struct
{
  const guint8 *region; /* by point, where the play may begin; or NULL */
  QpPoint target;       /* a piece whose fate is asked, whoever is to move; or QP_POINT_NONE */
  const QpMove *played; /* since the problem's position: the answer is for after them */
  int n_played;
  const guint8 *marked; /* by point, pieces that the problem's author says it is about; or NULL */
  gpointer reserved[3];
} QpTask;

/* What the side to move in the problem's position gets; or the target's owner, playing first. */
typedef struct
{
  const char *result; /* a static word for scripts, or NULL if it gets nothing */
  int rank;           /* 0 for nothing, and more for each better result */
  gboolean proven;
  QpMove line[QP_MAX_LINE]; /* the best play from here; none once there is no resistance left */
  int length;
  const char *verdict; /* on a target: a sentence, static and not yet translated */
  guint8 at_stake[QP_MAX_POINTS];
  gpointer reserved[4];
} QpSolution;

/* For review, puzzles and lessons. Every slot is optional. A @line is legal moves from @position.
 */
typedef struct
{
  gsize size;

  /* What the first move of @line gives away by its end, translated: "loses a horse". Or NULL. */
  char *(*explain) (const QpPosition *position, const QpMove *line, int length);

  /* An SGF collection, easiest first. Each root has one of the `themes` in QP[], and a rating in
   * QRT[] or a grade from 1 to 5 in QN[]. The main line is a solution. */
  const char *(*get_puzzles) (gsize *size);
  const QpChoice *themes; /* each label is a task: "Checkmate" */

  /* Not called. */
  const char *(*classify) (const QpPosition *position, const QpMove *line, int length);
  gboolean (*pose) (const QpPosition *position, int index, QpProps *root);

  /* For puzzles whose @root sets a goal in QS[]: whether @solver reaches it against any defence. It
   * gives the best @move for the side to move, unless that is NULL: QP_MOVE_NONE once the point has
   * been made, for the goal or against it. */
  gboolean (*prove) (const QpPosition *position, const QpProps *root, QpSide solver, QpMove *move);

  /* As `explain`, for a plugin that can say more given the @better line too. It may think briefly.
   */
  char *(*compare) (const QpPosition *position, const QpCandidate *played,
                    const QpCandidate *better);

  /* Fills in a @solution that is all zeros, within the limits of @search, to which it reports
   * nothing. Without it, the shell has the engine look for a forced win. */
  void (*solve) (const QpPosition *position, const QpTask *task, QpSearch *search,
                 QpSolution *solution);

  /* How far the game has come: 0 in the opening, 1 in the middle game and 2 in the ending. */
  int (*get_stage) (const QpPosition *position);

  /* What puzzles teach, by QTH[]: "Snapback". Unlike the task, it is told only afterwards. */
  const QpChoice *subjects;

  /* An SGF collection with a tree for each step of each lesson, as docs/lessons.md describes. */
  const char *(*get_lessons) (gsize *size);

  /* The share of the @played move's loss that is forgiven, since people seldom make such an edge
   * tell. It is not asked where a proven win is at stake. */
  double (*get_discount) (const QpPosition *position, const QpCandidate *played,
                          const QpCandidate *better);
} QpStudy;

/* How a game's players are used to seeing it. */
typedef struct
{
  gsize size;
  gboolean numbers_pairs; /* a move and its reply share one number */
  gboolean
    has_home_sides;   /* the pieces start in two camps, and each player sits behind their own */
  gboolean has_faces; /* pieces have names and faces, which marks must not hide */
  int n_lines;        /* how many moves analysis compares, up to QP_MAX_CANDIDATES */
  const char *win_tasks[2]; /* optional, by side, not yet translated: "Red to play and win" */
} QpConventions;

typedef struct
{
  guint32 abi_version; /* QP_ABI_VERSION */
  gsize size;
  const QpIdentity *identity;
  const QpOptionLists *options; /* optional */
  const QpRules *rules;
  const QpNotation *notation;
  const QpBoard *board;
  const QpAi *ai;             /* optional: without it, the shell searches by the rules alone */
  const QpScoring *scoring;   /* optional */
  const QpFormats *formats;   /* optional */
  const QpSetup *setup;       /* optional */
  const QpGuide *guide;       /* optional */
  const QpProtocol *protocol; /* optional */
  const QpStudy *study;       /* optional */

  /* Optional. Without it, those of chess if pieces slide, and otherwise those of games of stones.
   */
  const QpConventions *conventions;

  /* Optional. Without it, the library reads positions from scenes, and knows no symmetry. */
  const QpIndexing *indexing;
} QpGame;

/* The one function that a plugin exports. The table is static. */
G_MODULE_EXPORT const QpGame *qp_plugin_get_game (void);

G_END_DECLS
