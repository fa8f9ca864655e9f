// A list of indices, written where it is passed.
#ifndef GRAPNEL_TESTS_LIST_H
#define GRAPNEL_TESTS_LIST_H

#define LIST(...) ((GrB_Index[]){__VA_ARGS__})

#endif
