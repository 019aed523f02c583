# The board, what its rules ask beside it, and small pictures of one.
uses = [ui_kit]
sources = files(
  'qp-board-input.c',
  'qp-board-view.c',
  'qp-board-voice.c',
  'qp-miniature.c',
  'qp-prompt-bar.c',
  'qp-sprites.c',
  'qp-thumbnail.c',
)
