#include "qp-record.h"

#include "config.h"
#include "qp-sgf.h"

#include <glib/gi18n.h>

/* Positions are kept at every so many steps, and the others are replayed from those. */
#define CHECKPOINT_SPACING 64
#define MAX_WARNINGS 50

struct QpRecord
{
  const QpGame *game;
  GPtrArray *roots;
  QpNode *root;
  GPtrArray *warnings;
  GArray *steps;
  GPtrArray *checkpoints;
  guint cursor;
  QpHeld current;
};

static QpStep *
get_step (const QpRecord *self, guint index)
{
  return &g_array_index (self->steps, QpStep, index);
}

static const char *
find_move (const QpGame *game, const QpNode *node, QpSide *side)
{
  for (*side = QP_SIDE_FIRST; *side <= QP_SIDE_SECOND; (*side)++)
    {
      const char *value = qp_props_get (&node->props, game->identity->sides[*side].sgf);

      if (value != NULL)
        return value;
    }
  *side = QP_SIDE_NONE;
  return NULL;
}

static gboolean
set_up (const QpGame *game, QpPosition *position, const QpNode *node, GError **error)
{
  return game->notation->read_setup == NULL
         || game->notation->read_setup (position, &node->props, error);
}

/* Makes a recorded move. If the rules refuse it, @refusal says why, even where it is forced
 * through. */
static gboolean
make_move (const QpGame *game, QpPosition *position, const QpStep *step, GError **refusal)
{
  gboolean in_turn = game->rules->get_turn (position) == step->side;

  if (in_turn && qp_game_play (game, position, step->move, refusal))
    return TRUE;
  if (game->rules->force != NULL && game->rules->force (position, step->side, step->move))
    return TRUE;

  if (!in_turn)
    qp_set_error (refusal, QP_ERROR_ILLEGAL, _ ("It cannot be played by %s here"),
                  qp_game_get_side_name (game, step->side));
  return FALSE;
}

static void
replay (const QpRecord *self, QpPosition *position, guint index)
{
  const QpStep *step = get_step (self, index);

  set_up (self->game, position, step->node, NULL);
  if (step->move != QP_MOVE_NONE)
    make_move (self->game, position, step, NULL);
}

static void
add_step (QpRecord *self, QpStep step, const QpPosition *after)
{
  if (self->steps->len % CHECKPOINT_SPACING == 0)
    g_ptr_array_add (self->checkpoints, self->game->rules->copy (after));
  g_array_append_val (self->steps, step);
}

static void
warn (QpRecord *self, guint number, const char *value, const GError *cause, gboolean stops)
{
  g_autofree char *where = value != NULL ? g_strdup_printf (_ ("Move %u [%s]"), number, value)
                                         : g_strdup_printf (_ ("After move %u"), number);

  if (stops)
    g_ptr_array_add (self->warnings, g_strdup_printf (_ ("%s: %s. The game is shown up to there"),
                                                      where, cause->message));
  else if (self->warnings->len < MAX_WARNINGS)
    g_ptr_array_add (self->warnings, g_strdup_printf (_ ("%s: %s. It is played as recorded"), where,
                                                      cause->message));
}

/* Adds @node to the line, if it can be applied to @position. */
static gboolean
follow (QpRecord *self, QpPosition *position, QpNode *node)
{
  const QpGame *game = self->game;
  QpStep step = { .node = node, .number = get_step (self, self->steps->len - 1)->number };
  const char *value = find_move (game, node, &step.side);
  g_autoptr (GError) error = NULL;
  gboolean sound = set_up (game, position, node, &error);

  if (sound && value != NULL)
    {
      step.number++;
      step.move = game->notation->move_from_sgf (position, value, &error);
      sound = step.move != QP_MOVE_NONE && make_move (game, position, &step, &error);
    }

  if (error != NULL)
    warn (self, step.number,
          step.number > get_step (self, self->steps->len - 1)->number ? value : NULL, error,
          !sound);
  if (sound)
    add_step (self, step, position);
  return sound;
}

/* Cuts the line after step @index, and carries it on through @node and its first children. */
static void
reroute (QpRecord *self, guint index, QpNode *node)
{
  g_auto (QpHeld) held = qp_record_get_position_after (self, index);

  g_array_set_size (self->steps, index + 1);
  g_ptr_array_set_size (self->checkpoints, (int) (index / CHECKPOINT_SPACING) + 1);
  while (node != NULL && follow (self, held.position, node))
    node = node->child;
}

/* Problems often open with the second side and have no PL[] to say so. */
static void
infer_turn (const QpGame *game, QpPosition *start, const QpNode *root)
{
  QpNode hint = { NULL };
  QpSide side = QP_SIDE_NONE;

  for (const QpNode *node = root; node != NULL && side == QP_SIDE_NONE; node = node->child)
    find_move (game, node, &side);
  if (side == QP_SIDE_NONE || side == game->rules->get_turn (start)
      || qp_props_get (&root->props, "PL") != NULL)
    return;

  qp_props_add (&hint.props, "PL", game->identity->sides[side].sgf);
  set_up (game, start, &hint, NULL);
  qp_props_clear (&hint.props);
}

QpRecord *
qp_record_new_from_trees (const QpGame *game, GPtrArray *roots, guint index, GPtrArray *warnings,
                          GError **error)
{
  QpNode *root = g_ptr_array_index (roots, index);
  g_auto (QpHeld) start = { game, game->notation->read_root (&root->props, error) };
  QpRecord *self;

  if (start.position == NULL || !set_up (game, start.position, root, error))
    return NULL;

  infer_turn (game, start.position, root);
  self = g_new0 (QpRecord, 1);
  self->game = game;
  self->roots = g_ptr_array_ref (roots);
  self->root = root;
  self->warnings = g_ptr_array_ref (warnings);
  self->steps = g_array_new (FALSE, FALSE, sizeof (QpStep));
  self->checkpoints = g_ptr_array_new_with_free_func ((GDestroyNotify) game->rules->free);

  add_step (self, (QpStep){ .node = root, .side = QP_SIDE_NONE }, start.position);
  reroute (self, 0, root->child);
  qp_record_seek (self, G_MAXUINT);
  return self;
}

QpRecord *
qp_record_new (const QpGame *game, const QpPosition *start)
{
  g_autoptr (GPtrArray) roots = g_ptr_array_new_with_free_func ((GDestroyNotify) qp_node_free);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%F");
  g_autofree char *number = g_strdup_printf ("%d", game->identity->sgf_game);
  g_autoptr (GError) error = NULL;
  QpNode *root = qp_node_new (NULL);
  QpRecord *self;

  qp_props_add (&root->props, "FF", "4");
  qp_props_add (&root->props, "CA", "UTF-8");
  qp_props_add (&root->props, "GM", number);
  qp_props_add (&root->props, "AP", "Qipan:" QP_VERSION);
  game->notation->write_root (start, &root->props);
  qp_props_add (&root->props, "DT", date);
  g_ptr_array_add (roots, root);

  self = qp_record_new_from_trees (game, roots, 0, warnings, &error);
  if (self == NULL)
    g_error ("The %s plugin cannot read the root that it wrote: %s", game->identity->id,
             error != NULL ? error->message : "");
  return self;
}

QpRecord *
qp_record_new_from_options (const QpGame *game, const QpOptions *options, GError **error)
{
  g_auto (QpHeld) start = { game, game->rules->create (options, error) };

  return start.position != NULL ? qp_record_new (game, start.position) : NULL;
}

void
qp_record_free (QpRecord *self)
{
  qp_held_clear (&self->current);
  g_ptr_array_unref (self->checkpoints);
  g_array_unref (self->steps);
  g_ptr_array_unref (self->warnings);
  g_ptr_array_unref (self->roots);
  g_free (self);
}

const QpGame *
qp_record_get_game (const QpRecord *self)
{
  return self->game;
}
QpProps *
qp_record_get_root (const QpRecord *self)
{
  return &self->root->props;
}
guint
qp_record_get_n_games (const QpRecord *self)
{
  return self->roots->len;
}
const GPtrArray *
qp_record_get_warnings (const QpRecord *self)
{
  return self->warnings;
}
guint
qp_record_get_length (const QpRecord *self)
{
  return self->steps->len;
}
const QpStep *
qp_record_get_step (const QpRecord *self, guint index)
{
  return get_step (self, index);
}
guint
qp_record_get_cursor (const QpRecord *self)
{
  return self->cursor;
}
const QpStep *
qp_record_get_current (const QpRecord *self)
{
  return get_step (self, self->cursor);
}
const QpPosition *
qp_record_get_position (const QpRecord *self)
{
  return self->current.position;
}
gboolean
qp_record_is_at_end (const QpRecord *self)
{
  return self->cursor == self->steps->len - 1;
}

gboolean
qp_record_is_at_main_end (const QpRecord *self)
{
  const QpNode *node = qp_record_get_current (self)->node;

  if (node->child != NULL)
    return FALSE;
  while (node->parent != NULL && node->parent->child == node)
    node = node->parent;
  return node->parent == NULL;
}

void
qp_record_seek (QpRecord *self, guint index)
{
  self->cursor = MIN (index, self->steps->len - 1);
  qp_held_clear (&self->current);
  self->current = qp_record_get_position_after (self, self->cursor);
}

guint
qp_record_find_number (const QpRecord *self, guint number)
{
  guint low = 0, high = self->steps->len - 1;

  while (low < high)
    {
      guint middle = high - (high - low) / 2;

      if (get_step (self, middle)->number <= number)
        low = middle;
      else
        high = middle - 1;
    }
  return low;
}

QpHeld
qp_record_get_position_after (const QpRecord *self, guint index)
{
  QpHeld held =
    qp_held_copy (self->game, g_ptr_array_index (self->checkpoints, index / CHECKPOINT_SPACING));

  for (guint i = index - index % CHECKPOINT_SPACING + 1; i <= index; i++)
    replay (self, held.position, i);
  return held;
}

QpHeld
qp_record_get_position_before (const QpRecord *self, guint index)
{
  QpHeld held = qp_record_get_position_after (self, index - 1);

  set_up (self->game, held.position, get_step (self, index)->node, NULL);
  return held;
}

QpScene *
qp_record_build_scene (const QpRecord *self, guint index)
{
  g_auto (QpHeld) held = qp_record_get_position_after (self, index);

  return qp_game_build_scene (self->game, held.position, get_step (self, index)->move);
}

char *
qp_record_label_move (const QpRecord *self, guint index, const QpOptions *style)
{
  g_auto (QpHeld) held = qp_record_get_position_before (self, index);

  return qp_game_label_move (self->game, held.position, get_step (self, index)->move, style);
}

/* The child of the cursor's node that makes @move. Only one that sets nothing up will do. */
static QpNode *
find_child (const QpRecord *self, QpSide mover, QpMove move)
{
  for (QpNode *child = qp_record_get_current (self)->node->child; child != NULL;
       child = child->sibling)
    {
      QpSide side;
      const char *value = find_move (self->game, child, &side);

      if (side == mover && !qp_grid_has_setup (&child->props)
          && self->game->notation->move_from_sgf (self->current.position, value, NULL) == move)
        return child;
    }
  return NULL;
}

gboolean
qp_record_play (QpRecord *self, QpMove move, GError **error)
{
  const QpGame *game = self->game;
  g_auto (QpHeld) trial = qp_held_copy (game, self->current.position);
  QpSide side = game->rules->get_turn (trial.position);
  QpNode *node;

  if (!qp_game_play (game, trial.position, move, error))
    return FALSE;

  node = find_child (self, side, move);
  if (node == NULL)
    {
      g_autofree char *value = game->notation->move_to_sgf (self->current.position, move);

      node = qp_node_new (qp_record_get_current (self)->node);
      qp_props_add (&node->props, game->identity->sides[side].sgf, value);
    }

  if (qp_record_is_at_end (self) || get_step (self, self->cursor + 1)->node != node)
    reroute (self, self->cursor, node);
  qp_record_seek (self, self->cursor + 1);
  return TRUE;
}

void
qp_record_promote (QpRecord *self)
{
  qp_node_promote (qp_record_get_current (self)->node);
}

void
qp_record_end_here (QpRecord *self)
{
  QpNode *end = qp_node_new (qp_record_get_current (self)->node);

  reroute (self, self->cursor, end);
  qp_record_seek (self, self->cursor + 1);
  qp_node_promote (end);
}

const char *
qp_record_get_player (const QpRecord *self, QpSide side)
{
  const char id[] = { 'P', self->game->identity->sides[side].sgf[0], '\0' };
  const char *name = qp_props_get (&self->root->props, id);

  return name != NULL && *name != '\0' ? name : NULL;
}

void
qp_record_isolate (QpRecord *self)
{
  for (guint i = self->roots->len; i-- > 0;)
    if (g_ptr_array_index (self->roots, i) != self->root)
      g_ptr_array_remove_index (self->roots, i);
}

void
qp_record_restore_cursor (QpRecord *self)
{
  g_autoptr (GPtrArray) way = g_ptr_array_new ();
  QpNode *marked = self->root;
  guint index = 0;

  while (marked != NULL && qp_props_get (&marked->props, "QC") == NULL)
    marked = qp_node_next (marked);
  if (marked == NULL)
    return;

  qp_props_set (&marked->props, "QC", NULL);
  for (; marked->parent != NULL; marked = marked->parent)
    g_ptr_array_add (way, marked);

  for (; index < way->len && index < self->steps->len; index++)
    {
      QpNode *next = g_ptr_array_index (way, way->len - 1 - index);

      if (index + 1 == self->steps->len || get_step (self, index + 1)->node != next)
        reroute (self, index, next);
    }
  qp_record_seek (self, index);
}

GBytes *
qp_record_to_sgf (QpRecord *self, gboolean keep_cursor)
{
  QpProps *here = keep_cursor && !qp_record_is_at_main_end (self)
                    ? &qp_record_get_current (self)->node->props
                    : NULL;
  GString *text = g_string_new (NULL);

  if (here != NULL)
    qp_props_set (here, "QC", "");
  for (guint i = 0; i < self->roots->len; i++)
    qp_sgf_write (text, g_ptr_array_index (self->roots, i));
  if (here != NULL)
    qp_props_set (here, "QC", NULL);

  return g_string_free_to_bytes (text);
}
