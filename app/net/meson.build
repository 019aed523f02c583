net_deps = [core, enet, sodium]
if is_windows
  net_deps += cc.find_library('ws2_32')
endif

net_library = static_library(
  'qipan-net',
  files(
    'qp-address.c',
    'qp-discovery-responder.c',
    'qp-chat.c',
    'qp-guest.c',
    'qp-admission.c',
    'qp-host.c',
    'qp-lan-store.c',
    'qp-lan-text.c',
    'qp-lan.c',
    'qp-message.c',
    'qp-referee.c',
    'qp-lan-state.c',
    'qp-lan-game.c',
    'qp-saved-seat.c',
    'qp-discovery-client.c',
    'qp-datagram-filter.c',
    'qp-transport.c',
  ),
  dependencies: net_deps,
)

net = declare_dependency(link_with: net_library, include_directories: '.', dependencies: net_deps)
