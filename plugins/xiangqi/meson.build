# The compiler does not tell meson of the files that it embeds. A copy of each makes meson watch it,
# and its hash in the flags makes a change rebuild the engine.
xiangqi_args = []
foreach name, file : {'WEIGHTS': 'ai/weights.bin', 'BOOK': 'ai/book.bin', 'TABLES': 'endgames/tables.bin'}
  copy = configure_file(input: file, output: fs.name(file), copy: true)
  xiangqi_args += [
    '-D@0@_FILE="@1@"'.format(name, fs.as_posix(meson.current_build_dir() / fs.name(file))),
    '-D@0@_HASH=@1@'.format(name, fs.hash(file, 'md5')),
  ]
endforeach

# The rules, the engine and the judge of puzzles, which the trainer, the composer and the tests share with the plugin.
xiangqi_library = static_library(
  'xiangqi-engine',
  files(
    'ai/book.c',
    'ai/chances.c',
    'ai/checks.c',
    'ai/engine.c',
    'ai/exchange.c',
    'ai/kernels.c',
    'ai/network.c',
    'ai/order.c',
    'ai/quiesce.c',
    'ai/root.c',
    'ai/search.c',
    'ai/searcher.c',
    'ai/shortest.c',
    'ai/theory.c',
    'ai/verdicts.c',
    'attacks.c',
    'endgames/codec.c',
    'endgames/cursor.c',
    'endgames/ending.c',
    'endgames/numbering.c',
    'endgames/perpetual.c',
    'endgames/prober.c',
    'endgames/retrograde.c',
    'endgames/store.c',
    'endgames/table.c',
    'fen.c',
    'handicap.c',
    'movegen.c',
    'openings.c',
    'position.c',
    'repetition.c',
    'rules.c',
    'study/endings.c',
    'study/gains.c',
    'study/goals.c',
    'study/mates.c',
    'study/opinion.c',
  ),
  c_args: xiangqi_args + whole,
  dependencies: api,
  gnu_symbol_visibility: 'hidden',
)
xiangqi_engine = declare_dependency(
  link_with: xiangqi_library,
  link_args: whole_link,
  include_directories: '.',
  dependencies: api,
)

plugin_dependencies += {'xiangqi': xiangqi_engine}
plugin_sources += {
  'xiangqi': files(
    'board.c',
    'formats/ccbridge.c',
    'formats/dhtmlxq.c',
    'formats/fen-lines.c',
    'formats/formats.c',
    'formats/layout.c',
    'formats/link.c',
    'formats/movetext.c',
    'formats/outline.c',
    'formats/pgn-head.c',
    'formats/pgn-read.c',
    'formats/pgn-write.c',
    'formats/phrase.c',
    'formats/xqf.c',
    'glyphs.c',
    'guide.c',
    'indexing.c',
    'notation.c',
    'pictures.c',
    'pieces.c',
    'plugin.c',
    'protocol/client.c',
    'protocol/server.c',
    'setup.c',
    'study/reasons.c',
    'study/study.c',
  ),
}

mime_types += [
  'application/vnd.chess-pgn',
  'application/x-xiangqi-xqf',
  'application/x-xiangqi-ccbridge',
  'application/x-xiangqi-dhtmlxq',
  'application/x-xiangqi-wxf',
  'application/x-xiangqi-fen',
]

if not is_windows
  subdir('compose')
  subdir('train')
endif
