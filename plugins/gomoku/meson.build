# A copy of the embedded file makes meson watch it, and its hash makes a change rebuild the engine.
configure_file(input: 'ai/weights.bin', output: 'weights.bin', copy: true)

# The rules and the engine, which the trainer, the composer and the tests share with the plugin.
gomoku_library = static_library(
  'gomoku-engine',
  files(
    'ai/engine.c',
    'ai/kernels.c',
    'ai/network.c',
    'ai/patterns.c',
    'ai/search.c',
    'ai/searcher.c',
    'ai/swap.c',
    'ai/threats.c',
    'ai/vcf.c',
    'ai/vct.c',
    'ai/verdict.c',
    'field.c',
    'opening-names.c',
    'opening.c',
    'protocol/server.c',
    'renju.c',
    'rules.c',
    'study/chains.c',
    'study/goals.c',
    'study/last-proof.c',
    'study/prover.c',
  ),
  c_args: whole + [
    '-DWEIGHTS_FILE="@0@"'.format(fs.as_posix(meson.current_build_dir() / 'weights.bin')),
    '-DWEIGHTS_HASH=' + fs.hash('ai/weights.bin', 'md5'),
  ],
  dependencies: api,
  include_directories: '../..',
  gnu_symbol_visibility: 'hidden',
)
gomoku_engine = declare_dependency(
  link_with: gomoku_library,
  link_args: whole_link,
  include_directories: '.',
  dependencies: api,
)

plugin_dependencies += {'gomoku': gomoku_engine}
plugin_sources += {
  'gomoku': files(
    'board.c',
    'formats/c5.c',
    'formats/formats.c',
    'formats/lib.c',
    'formats/lib-write.c',
    'formats/moves.c',
    'formats/playok.c',
    'formats/pos.c',
    'formats/psq.c',
    'formats/rif.c',
    'formats/sav.c',
    'guide.c',
    'indexing.c',
    'notation.c',
    'plugin.c',
    'protocol/analysis.c',
    'protocol/client.c',
    'study/reasons.c',
    'study/study.c',
    'warning.c',
  ),
}

pbrain = executable(
  'pbrain-qipan',
  'protocol/pbrain.c',
  dependencies: gomoku_engine,
  install: true,
  install_rpath: rpath,
)

plugin_programs += pbrain

mime_types += [
  'application/x-gomoku-psq',
  'application/x-gomoku-renlib',
  'application/x-gomoku-rif',
  'application/x-gomoku-yixin',
]

if not is_windows
  subdir('compose')
  subdir('train')
endif
