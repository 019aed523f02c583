executable('bench-cancel', 'cancel.c', dependencies: support)
executable('bench-records', 'records.c', 'generate.c', dependencies: support)
executable('bench-lan', 'lan.c', dependencies: support)
executable('bench-library', 'library.c', dependencies: support)
executable('bench-review', 'review.c', dependencies: support)
executable('bench-verdicts', 'verdicts.c', dependencies: support)

if window_tests
  executable('bench-process', 'process.c', dependencies: [core, x11])
  executable('bench-window', 'window.c', 'generate.c', dependencies: driver)
  executable('empty-window', 'empty-window.c', dependencies: gtk)
endif
