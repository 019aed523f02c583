# Analysis and review.
uses = [ui_board]
sources = files(
  'qp-analysis-view.c',
  'qp-candidate-row.c',
  'qp-count-view.c',
  'qp-gauge.c',
  'qp-graph-view.c',
  'qp-line-view.c',
  'qp-review-view.c',
)
