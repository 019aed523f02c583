support_sources = files('qp-test-lan.c', 'qp-test.c')
if sanitizes_threads
  support_sources += files('tsan-glib.c')
endif

support = declare_dependency(
  link_whole: static_library('qipan-test', support_sources, dependencies: net),
  link_args: sanitizes_threads ? ['-rdynamic'] : [],
  include_directories: '.',
  dependencies: [net, engine],
)

puppet = executable('puppet', 'puppet.c', dependencies: gio)

odd_plugins = []
foreach oddity : ['FUTURE', 'INCOMPLETE', 'OLDER']
  odd_plugins += shared_module(
    oddity.to_lower(),
    'odd-plugin.c',
    name_prefix: '',
    c_args: '-DODDITY="@0@"'.format(oddity),
    dependencies: api,
  )
endforeach
