# Messages, and the encrypted links that carry them.
uses = [api, enet, sodium, is_windows ? cc.find_library('ws2_32') : []]
sources = files(
  'qp-address.c',
  'qp-channel.c',
  'qp-cpace.c',
  'qp-datagram-filter.c',
  'qp-message.c',
  'qp-transport.c',
)
