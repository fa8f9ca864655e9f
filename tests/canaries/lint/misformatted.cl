// For clang-format to catch.
kernel void misformatted(global int *data) {data[0]=1;}
