/* PandaNet's UGF and UGI: sections for the header, the moves, and perhaps a review's tree and
 * comments. */
#include "formats.h"

#include <glib/gi18n-lib.h>

/* A node of the review. */
typedef struct
{
  int id;
  int parent; /* its index, or -1 */
  guint nesting;
  int color; /* 1, 2, or 0 for no move */
  int column;
  int row;
  QpNode *node;
} Visit;

typedef struct
{
  QpReader *reader;
  QpProps *root;
  int size;
  gboolean from_bottom;
  int n_declared;
  GPtrArray *line; /* the root, then the node of each move */

  GArray *visits;
  GArray *forks; /* the index of the visit that each open variation leaves */
  int last_visit;
  GHashTable *by_id; /* made once the review is whole */

  QpNode *commented;
  GString *comment;
  gboolean in_figure;
} Ugf;

static QpFit
sniff (const char *text, gsize size)
{
  return qp_find_line (text, "[Header]") != NULL
             && (qp_find_line (text, "[Data]") != NULL || qp_find_line (text, "Hdcp=") != NULL)
           ? QP_FIT_CERTAIN
           : QP_FIT_NONE;
}

static void
read_winner (QpProps *root, const char *side, const char *how)
{
  static const char *const endings[] = {
    ['C' - 'A'] = "R", ['F' - 'A'] = "F", ['T' - 'A'] = "T", ['Z' - 'A'] = NULL
  };
  char letter = g_ascii_toupper (side[0]);

  if (letter == 'D')
    qp_props_set (root, "RE", "0");
  else if (letter == 'B' || letter == 'W')
    set_result (root, letter == 'B' ? QP_SIDE_FIRST : QP_SIDE_SECOND,
                g_ascii_isalpha (how[0]) ? endings[g_ascii_toupper (how[0]) - 'A'] : NULL,
                g_ascii_strtod (how, NULL));
}

static void
read_text_field (Ugf *self, const char *key, char **parts)
{
  static const struct
  {
    const char *key;
    int part;
    const char *id;
  } fields[] = {
    { "playerb", 0, "PB" }, { "playerb", 1, "BR" },    { "playerw", 0, "PW" },
    { "playerw", 1, "WR" }, { "title", 1, "EV" },      { "title", 2, "GN" },
    { "place", -1, "PC" },  { "copyright", -1, "CP" }, { "comment", -1, "GC" },
    { "date", 0, "DT" },    { "writer", -1, "US" },
  };
  g_autofree char *whole = g_strjoinv (",", parts);

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (g_str_equal (key, fields[i].key) && fields[i].part < (int) g_strv_length (parts))
      qp_props_set_text (self->root, fields[i].id,
                         fields[i].part < 0 ? whole : parts[fields[i].part]);
}

static void
read_header (Ugf *self, char *line)
{
  const char *equals = strchr (line, '=');
  g_autofree char *key = equals != NULL ? g_strchomp (g_ascii_strdown (line, equals - line)) : NULL;
  g_auto (GStrv) parts = equals != NULL ? g_strsplit (equals + 1, ",", 16) : NULL;

  const char *first, *second;
  double number = 0;

  if (parts == NULL || parts[0] == NULL)
    return;

  first = g_strchug (parts[0]);
  second = parts[1] != NULL ? g_strchug (parts[1]) : "";
  number = qp_text_to_number (first, &number) ? CLAMP (number, 0, G_MAXINT16) : 0;
  if (g_str_equal (key, "size") && self->line->len == 1)
    self->size = (int) number;
  else if (g_str_equal (key, "moves"))
    self->n_declared = (int) number;
  else if (g_str_equal (key, "coordinatetype"))
    self->from_bottom = g_ascii_strcasecmp (first, "IGS") == 0;
  else if (g_str_equal (key, "winner"))
    read_winner (self->root, first, second);

  else if (g_str_equal (key, "rule"))
    qp_props_set_text (self->root, "RU",
                       g_ascii_toupper (*first) == 'C'   ? "Chinese"
                       : g_ascii_toupper (*first) == 'J' ? "Japanese"
                                                         : first);
  else if (g_str_equal (key, "hdcp"))
    {
      if (number >= 2)
        qp_props_set_number (self->root, "HA", number);
      if (qp_text_to_number (second, &number))
        qp_props_set_number (self->root, "KM", number);
    }
  else
    read_text_field (self, key, parts);
}

static int
get_row (const Ugf *self, int stored)
{
  return self->from_bottom ? self->size - 1 - stored : stored;
}

/* "QP,B1,1,0". The move's number is 0 for a stone that is set up. */
static void
read_move (Ugf *self, char *line)
{
  const char *rest = strlen (line) > 5 ? strchr (line + 4, ',') : NULL;
  int numbers[4], column, row;
  gboolean black;

  if (rest == NULL || !g_ascii_isalpha (line[0]) || !g_ascii_isalpha (line[1]) || line[2] != ','
      || strchr ("BWbw", line[3]) == NULL || qp_parse_numbers (rest, numbers, 4) < 1)
    {
      qp_reader_warn (self->reader, NULL, _ ("skipped a move that cannot be read"));
      return;
    }

  black = g_ascii_toupper (line[3]) == 'B';
  column = g_ascii_toupper (line[0]) - 'A';
  row = get_row (self, g_ascii_toupper (line[1]) - 'A');
  if (numbers[0] != 0 || self->line->len > 1)
    g_ptr_array_add (self->line,
                     add_move (self->reader, g_ptr_array_index (self->line, self->line->len - 1),
                               black ? QP_SIDE_FIRST : QP_SIDE_SECOND, self->size, column, row));
  else if (qp_grid_contains ((QpGrid){ self->size, self->size }, column, row))
    qp_props_add (self->root, black ? "AB" : "AW", qp_sgf_point (column, row).text);
}

/* "NODE,id,colour,column,row", counted from 1; a variation stands before the move that it replaces.
 */
static void
read_review (Ugf *self, char *line)
{
  int n[8];

  if (g_ascii_strncasecmp (line, "NODE,", 5) == 0 && qp_parse_numbers (line + 5, n, 8) >= 4)
    {
      Visit visit = { n[0], self->last_visit, self->forks->len,
                      n[1], n[2] - 1,         get_row (self, n[3] - 1) };

      self->last_visit = (int) self->visits->len;
      g_array_append_val (self->visits, visit);
      qp_reader_expect (self->reader, self->visits->len, 0);
    }
  else if (g_ascii_strncasecmp (line, "VARIATIONEND", 12) == 0 && self->forks->len > 0)
    {
      self->last_visit = g_array_index (self->forks, int, self->forks->len - 1);
      g_array_set_size (self->forks, self->forks->len - 1);
    }
  else if (g_ascii_strncasecmp (line, "VARIATION,", 10) == 0)
    g_array_append_val (self->forks, self->last_visit);
  else
    qp_reader_warn (self->reader, NULL, _ ("skipped a part of the review that cannot be read"));
}

static int
compare_nesting (gconstpointer a, gconstpointer b)
{
  return (int) (*(Visit *const *) a)->nesting - (int) (*(Visit *const *) b)->nesting;
}

static QpNode *
place_visit (Ugf *self, const Visit *visit, QpNode *parent)
{
  QpNode *played = visit->nesting == 0 ? qp_node_get_child (parent) : NULL;
  const char *move = played != NULL
                       ? qp_props_get (qp_node_get_props (played), visit->color == 1 ? "B" : "W")
                       : NULL;
  gboolean on_board =
    qp_grid_contains ((QpGrid){ self->size, self->size }, visit->column, visit->row);

  if (visit->color != 1 && visit->color != 2)
    return parent;
  if (g_strcmp0 (move, on_board ? qp_sgf_point (visit->column, visit->row).text : "") == 0)
    return played;
  return add_move (self->reader, parent, (QpSide) (visit->color - 1), self->size, visit->column,
                   visit->row);
}

/* Outer lines go in first, so that each stays the main one among its variations. */
static void
graft_review (Ugf *self)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();

  if (self->by_id != NULL)
    return;

  self->by_id = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < self->visits->len; i++)
    g_ptr_array_add (order, &g_array_index (self->visits, Visit, i));
  g_ptr_array_sort (order, compare_nesting);

  for (guint i = 0; i < order->len && !qp_reader_is_stopped (self->reader); i++)
    {
      Visit *visit = g_ptr_array_index (order, i);

      visit->node =
        place_visit (self, visit,
                     visit->parent < 0 ? g_ptr_array_index (self->line, 0)
                                       : g_array_index (self->visits, Visit, visit->parent).node);
      g_hash_table_insert (self->by_id, GINT_TO_POINTER (visit->id), visit->node);
    }
}

/* Ends the present comment. One with no node to go to stays with the root. */
static void
turn_to (Ugf *self, QpNode *node)
{
  if (self->comment->len > 0)
    qp_props_add_comment (self->commented != NULL ? qp_node_get_props (self->commented)
                                                  : self->root,
                          self->comment->str);
  g_string_truncate (self->comment, 0);
  self->commented = node;
}

/* ".Comment,id" names a node of the review, and ".Text,number" a move of the game. */
static void
read_comment (Ugf *self, char *line)
{
  int n[4];

  graft_review (self);
  if (g_ascii_strncasecmp (line, ".Comment,", 9) == 0 && qp_parse_numbers (line + 9, n, 4) > 0)
    turn_to (self, g_hash_table_lookup (self->by_id, GINT_TO_POINTER (n[0])));
  else if (g_ascii_strncasecmp (line, ".Fig", 4) == 0
           || g_ascii_strncasecmp (line, ".EndFig", 7) == 0)
    {
      self->in_figure = g_ascii_toupper (line[1]) == 'F';
      if (self->in_figure)
        qp_reader_warn (self->reader, NULL, _ ("skipped a figure"));
    }
  else if (g_ascii_strncasecmp (line, ".Text,", 6) == 0 && qp_parse_numbers (line + 6, n, 4) > 0)
    turn_to (self, g_ptr_array_index (self->line, MIN ((guint) n[0], self->line->len - 1)));
  else if (!self->in_figure && (line[0] != '.' || line[1] == '.' || line[1] == ' '))
    g_string_append_c (g_string_append (self->comment, line), '\n');
}

typedef void (*Section) (Ugf *self, char *line);

/* Whether @line starts a section. One that is not known gives NULL. */
static gboolean
find_section (const char *line, Section *section)
{
  static const struct
  {
    const char *name;
    Section read;
  } sections[] = {
    { "[Header]", read_header },     { "[Data]", read_move },
    { "[ReviewNode]", read_review }, { "[ReviewComment]", read_comment },
    { "[Figure]", read_comment },
  };

  if (line[0] != '[' || !g_str_equal (line + 1 + strspn (line + 1, G_CSET_A_2_Z G_CSET_a_2_z), "]"))
    return FALSE;

  *section = NULL;
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    if (g_ascii_strcasecmp (line, sections[i].name) == 0)
      *section = sections[i].read;
  return TRUE;
}

static gboolean
read_ugf (QpReader *reader, const char *text, gsize length, GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GArray) visits = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autoptr (GArray) forks = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GString) comment = g_string_new (NULL);
  Ugf ugf = { reader,         .size = 19,       .line = nodes,     .visits = visits,
              .forks = forks, .last_visit = -1, .comment = comment };
  gboolean has_data = FALSE;
  Section section = NULL;

  if (qp_find_line (text, "[Header]") == NULL && qp_find_line (text, "[Data]") == NULL)
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("It has neither the header nor the moves of a UGF file"));

  g_ptr_array_add (nodes, qp_reader_add_game (reader));
  ugf.root = qp_node_get_props (g_ptr_array_index (nodes, 0));
  for (char *line; ugf.size <= MAX_SIZE && (line = qp_reader_next_line (reader)) != NULL;)
    if (find_section (line, &section))
      has_data |= section == read_move;
    else if (section != NULL)
      section (&ugf, line);

  if (ugf.size <= MAX_SIZE)
    graft_review (&ugf);
  turn_to (&ugf, NULL);
  g_clear_pointer (&ugf.by_id, g_hash_table_unref);
  if (!has_data || forks->len > 0 || (int) nodes->len <= ugf.n_declared)
    qp_reader_warn (reader, NULL, _ ("the file is cut off here"));
  return set_size (ugf.root, ugf.size, error);
}

const QpFormat ugf_format = { sizeof (QpFormat), "ugf", "UGF", "ugf ugi", 0, sniff, read_ugf };
