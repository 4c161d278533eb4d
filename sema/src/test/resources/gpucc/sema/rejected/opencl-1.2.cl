// What only the first version refuses, and conflicting address spaces.
int counter = 0; // error: must be '__constant'
kernel void run(global local int *both) {} // error: already has an address space
