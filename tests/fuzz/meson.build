fuzz_check = files('check-lan.c', 'check.c')

# The finds of each are kept in found/, under its name. "any" covers recognition and decoding,
# and "lan" the messages of a LAN game.
targets = ['any', 'sgf', 'gib', 'ngf', 'ugf', 'pgn', 'xqf', 'dhtmlxq', 'cbr', 'fen', 'psq', 'lib', 'sav', 'pos', 'rif', 'moves', 'link', 'playok', 'c5', 'gb18030', 'lan']

# clang-tidy reads a file once for each target that has it, and one is enough.
foreach target : get_option('fuzzers') ? targets : [targets[0]]
  executable(
    'fuzz-' + target,
    'fuzzer.c',
    fuzz_check,
    c_args: '-DTARGET="@0@"'.format(target),
    link_args: '-fsanitize=fuzzer',
    dependencies: net,
    build_by_default: get_option('fuzzers'),
  )
endforeach

tests = {
  'test-found': {'sources': fuzz_check},
}
