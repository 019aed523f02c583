# Each folder lists its `sources` and what it `uses`. It sees no other headers.
net_libraries = []
foreach folder : ['transport', 'referee', 'discovery', 'session']
  subdir(folder)
  needs = [config]
  foreach used : uses
    foreach need : [] + used
      needs += need in needs ? [] : [need]
    endforeach
  endforeach
  net_libraries += static_library('qipan-' + folder, sources, dependencies: needs)
  set_variable('net_' + folder, needs + declare_dependency(include_directories: folder))
endforeach

net = declare_dependency(link_with: net_libraries, dependencies: [net_session, core])
