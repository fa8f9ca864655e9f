// These bits tell a sift's kernel what part each operand plays. Both host code and OpenCL C include this
// file.
#ifndef GRAPNEL_ALGO_SIFT_ROLES_H
#define GRAPNEL_ALGO_SIFT_ROLES_H

// The mask leads if neither a nor b does. An *aligned* operand has the leader's positions, and is not
// searched.
enum { A_LEADS = 1, B_LEADS = 2, A_IS_ALIGNED = 4, B_IS_ALIGNED = 8, MASK_IS_ALIGNED = 16, HAS_B = 32 };

#endif
