# The start page, a game's page, and the lists and bars on them.
uses = [ui_forms, net]
sources = files(
  'qp-clock-view.c',
  'qp-comment-view.c',
  'qp-find-bar.c',
  'qp-footer.c',
  'qp-game-list.c',
  'qp-game-page.c',
  'qp-move-list.c',
  'qp-notice.c',
  'qp-panel.c',
  'qp-seat-row.c',
  'qp-setup-bar.c',
  'qp-start-page.c',
  'qp-tree-view.c',
  'qp-variation-list.c',
)
