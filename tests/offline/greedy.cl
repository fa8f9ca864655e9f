// A canary: one word more local memory than every device has.
kernel void reverse(global uint *words) {
    local uint staged[8193];
    staged[get_local_id(0)] = words[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    words[get_local_id(0)] = staged[8192 - get_local_id(0)];
}
