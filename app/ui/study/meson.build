# Analysis, review and puzzles.
uses = [ui_board]
sources = files(
  'qp-analysis-view.c',
  'qp-puzzle-list.c',
  'qp-puzzle-window.c',
  'qp-review-view.c',
)
