executable('bench-levels', 'levels.c', dependencies: core)
x11 = dependency('x11', required: false)
if gtk.found() and x11.found()
  executable('empty-window', 'empty-window.c', dependencies: gtk)
  executable('bench-process', 'process.c', dependencies: [core, x11])
endif
