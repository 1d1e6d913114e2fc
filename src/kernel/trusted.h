/* The Makefile includes this before every file of src/. These calls are on the path of each step,
 * so they come twice. Under its public name a call looks for misuse (see checked.c) and then makes
 * the trusted one, which is all that throng's own code pays for. */
#ifndef KERNEL_TRUSTED_H
#define KERNEL_TRUSTED_H

#include "throng/entity.h"

extern __typeof__(throng_kind_add) trusted_kind_add;
extern __typeof__(throng_entity_add) trusted_entity_add;
extern __typeof__(throng_state) trusted_state;
extern __typeof__(throng_shared) trusted_shared;
extern __typeof__(throng_me) trusted_me;
extern __typeof__(throng_my_key) trusted_my_key;
extern __typeof__(throng_my_place) trusted_my_place;
extern __typeof__(throng_random) trusted_random;
extern __typeof__(throng_state_of) trusted_state_of;
extern __typeof__(throng_shared_of) trusted_shared_of;
extern __typeof__(throng_key_of) trusted_key_of;
extern __typeof__(throng_random_of) trusted_random_of;
extern __typeof__(throng_place_of) trusted_place_of;
extern __typeof__(throng_spawn) trusted_spawn;
extern __typeof__(throng_release) trusted_release;
extern __typeof__(throng_rouse) trusted_rouse;
extern __typeof__(throng_summon) trusted_summon;
extern __typeof__(throng_retain) trusted_retain;
extern __typeof__(throng_drop) trusted_drop;
extern __typeof__(throng_enter) trusted_enter;
extern __typeof__(throng_leave) trusted_leave;
extern __typeof__(throng_leave_quietly) trusted_leave_quietly;
extern __typeof__(throng_invite) trusted_invite;
extern __typeof__(throng_tally_add) trusted_tally_add;

#define throng_kind_add trusted_kind_add
#define throng_entity_add trusted_entity_add
#define throng_state trusted_state
#define throng_shared trusted_shared
#define throng_me trusted_me
#define throng_my_key trusted_my_key
#define throng_my_place trusted_my_place
#define throng_random trusted_random
#define throng_state_of trusted_state_of
#define throng_shared_of trusted_shared_of
#define throng_key_of trusted_key_of
#define throng_random_of trusted_random_of
#define throng_place_of trusted_place_of
#define throng_spawn trusted_spawn
#define throng_release trusted_release
#define throng_rouse trusted_rouse
#define throng_summon trusted_summon
#define throng_retain trusted_retain
#define throng_drop trusted_drop
#define throng_enter trusted_enter
#define throng_leave trusted_leave
#define throng_leave_quietly trusted_leave_quietly
#define throng_invite trusted_invite
#define throng_tally_add trusted_tally_add

#endif
