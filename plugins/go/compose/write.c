#include "write.h"

#define ONLY_KO "That gives only a ko.\nzh_CN: 这样只能成劫。\nzh_TW: 這樣只能成劫。"

typedef struct
{
  const Problem *problem;
  int symmetry;
  GString *text;
} Writer;

static QpPoint
turn (const Writer *self, int vertex)
{
  int size = self->problem->goban.grid.columns;
  int column = self->symmetry & 1 ? size - 1 - column_of (vertex) : column_of (vertex);
  int row = self->symmetry & 2 ? size - 1 - row_of (vertex) : row_of (vertex);

  return self->symmetry & 4 ? column * size + row : row * size + column;
}

static void
write_point (const Writer *self, QpPoint point)
{
  int size = self->problem->goban.grid.columns;

  g_string_append (self->text, qp_sgf_point (point % size, point / size).text);
}

/* The vertices that have @value in @values, as runs along the rows. */
static void
write_points (const Writer *self, const char *id, const guint8 *values, int value)
{
  const Goban *goban = &self->problem->goban;
  guint8 cells[MAX_POINTS] = { 0 };

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (goban->colors[vertex] != WALL)
      cells[turn (self, vertex)] = values[vertex] == value;
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    if (cells[point])
      {
        QpPoint first = point;

        while ((point + 1) % goban->grid.columns != 0 && cells[point + 1])
          point++;
        g_string_append_printf (self->text, "%s[", id);
        write_point (self, first);
        if (point > first)
          {
            g_string_append_c (self->text, ':');
            write_point (self, point);
          }
        g_string_append_c (self->text, ']');
        id = "";
      }
}

static void
write_line (const Writer *self, const Line *line, const char *first_props)
{
  for (int n = 0; n < line->length; n++)
    {
      g_string_append (self->text, n % 2 == 0 ? ";B[" : ";W[");
      if (line->vertices[n] != PASS)
        write_point (self, turn (self, line->vertices[n]));
      g_string_append_printf (self->text, "]%s", n == 0 ? first_props : "");
    }
}

/* A ko looks like half a success, so each first move that leads to one is told why it fails. */
static void
write_lines (const Writer *self)
{
  const Problem *problem = self->problem;
  gsize start = self->text->len;
  gboolean branches = FALSE;
  Goban end;
  Line line;

  write_line (self, &problem->line, "");
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (problem_leads_to_ko (problem, vertex) && problem_play_out (problem, vertex, &line, &end))
      {
        g_string_append (self->text, ")\n(");
        write_line (self, &line, "WV[]C[" ONLY_KO "]");
        branches = TRUE;
      }
  if (branches)
    g_string_append_c (g_string_insert_c (self->text, (gssize) start, '('), ')');
}

char *
write_puzzle (const Problem *problem, Subject subject, int symmetry)
{
  const Goban *goban = &problem->goban;
  const Goal *goal = &problem->goal;
  Writer self = { problem, symmetry, g_string_new (NULL) };
  int head = goban->heads[problem_get_main_stone (problem)];
  guint8 marked[N_VERTICES];

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    marked[vertex] = goal->at_stake[vertex] && (!goal->enclosed || goban->heads[vertex] == head);
  g_string_printf (self.text, "(;FF[4]CA[UTF-8]GM[1]SZ[%d]RU[Chinese]", goban->grid.columns);
  write_points (&self, "AB", goban->colors, goal->solver);
  write_points (&self, "AW", goban->colors, other_color (goal->solver));
  g_string_append_printf (self.text, "PL[B]QP[%s]QTH[%s]", goal_tasks[problem->task].id,
                          subject_get_id (subject));
  write_points (&self, "QS", goal->at_stake, TRUE);
  write_points (&self, "QA", goal->area, TRUE);
  write_points (&self, "TR", marked, TRUE);
  g_string_append_c (self.text, '\n');
  write_lines (&self);
  return g_string_free (g_string_append (self.text, ")\n"), FALSE);
}
