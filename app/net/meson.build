net_deps = [core, enet, sodium]
if is_windows
  net_deps += cc.find_library('ws2_32')
endif

net_library = static_library(
  'qipan-net',
  files(
    'qp-address.c',
    'qp-beacon.c',
    'qp-chat.c',
    'qp-guest.c',
    'qp-host-door.c',
    'qp-host.c',
    'qp-lan-store.c',
    'qp-lan-text.c',
    'qp-lan.c',
    'qp-message.c',
    'qp-referee.c',
    'qp-round-state.c',
    'qp-round.c',
    'qp-saved-seat.c',
    'qp-scout.c',
    'qp-wire-filter.c',
    'qp-wire.c',
  ),
  dependencies: net_deps,
)

net = declare_dependency(link_with: net_library, include_directories: '.', dependencies: net_deps)
