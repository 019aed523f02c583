# A window's frame, and what its controllers are made of.
uses = [ui_page]
sources = files(
  'qp-controller.c',
  'qp-document-slot.c',
  'qp-menus.c',
  'qp-window-task.c',
  'qp-window.c',
)
