# Trees of openings: turning them, merging games into them, and drilling them.
uses = [core_progress]
sources = files(
  'qp-drill.c',
  'qp-drill-progress.c',
  'qp-merge.c',
  'qp-repertoire.c',
  'qp-transform.c',
  'qp-transposition.c',
  'qp-tree-walk.c',
)
