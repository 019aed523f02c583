# What a window needs that needs no GTK.
uses = [core_formats, core_match]
sources = files('qp-game-rows.c', 'qp-guide.c', 'qp-narration.c', 'qp-tree-layout.c')
