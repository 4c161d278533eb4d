/** Turns the CFG that a lane follows into the one that a wave executes, with exec masks. */
@NullMarked
package gpucc.backend.exec;

import org.jspecify.annotations.NullMarked;
