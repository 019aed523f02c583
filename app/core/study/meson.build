# Analysis and review.
uses = [core_formats, core_match, core_render]
sources = files(
  'qp-analysis-overlay.c',
  'qp-analysis.c',
  'qp-arrows.c',
  'qp-coach.c',
  'qp-count.c',
  'qp-dossier.c',
  'qp-grade.c',
  'qp-graph.c',
  'qp-inquiry.c',
  'qp-outlook.c',
  'qp-review.c',
  'qp-reviewer.c',
  'qp-solver.c',
  'qp-variation.c',
  'qp-verdict.c',
)
