# The window for lessons and puzzles.
uses = [ui_board]
sources = files(
  'qp-puzzle-list.c',
  'qp-puzzle-window.c',
)
