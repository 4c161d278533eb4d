/** Orders the instructions of a block to hide latency within a register budget. */
@NullMarked
package gpucc.backend.schedule;

import org.jspecify.annotations.NullMarked;
