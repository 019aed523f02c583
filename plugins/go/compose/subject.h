/* Says what a problem teaches, from its main line. */
#pragma once

#include "problem.h"

typedef enum
{
  SUBJECT_CAPTURE,
  SUBJECT_DOUBLE_ATARI,
  SUBJECT_LADDER,
  SUBJECT_NET,
  SUBJECT_SNAPBACK,
  SUBJECT_CONNECT_AND_DIE,
  SUBJECT_RACE,
  SUBJECT_ESCAPE,
  SUBJECT_TWO_EYES,
  SUBJECT_VITAL_POINT,
  SUBJECT_FALSE_EYE,
  SUBJECT_HANE,
  SUBJECT_THROW_IN,
  SUBJECT_ONE_EYE,
  SUBJECT_SHORTAGE,
  SUBJECT_UNDER_THE_STONES,
  SUBJECT_SEKI,
  SUBJECT_KO,
  N_SUBJECTS
} Subject;

Subject find_subject (const Problem *problem);

/* For QTH[]. */
const char *subject_get_id (Subject subject);
