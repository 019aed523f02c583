# Each folder lists its `sources` and what it `uses`. It sees no other headers.
foreach folder : ['transport', 'referee', 'discovery', 'session']
  subdir(folder)
  part = declare_dependency(
    link_with: static_library('qipan-' + folder, sources, dependencies: [uses, config]),
    include_directories: folder,
    dependencies: [uses, config],
  )
  set_variable('net_' + folder, part)
endforeach

net = declare_dependency(dependencies: [net_session, core])
