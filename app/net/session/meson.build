# A host's or a guest's end of a game, and the file that lets it resume.
uses = [net_discovery]
sources = files(
  'qp-admission.c',
  'qp-guest.c',
  'qp-host.c',
  'qp-journal.c',
  'qp-lan-text.c',
  'qp-lan.c',
  'qp-saved-seat.c',
)
