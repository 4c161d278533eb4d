package gpucc.isa.program;

import gpucc.isa.Instruction;
import java.util.List;

/**
 * Instructions with a label. Branches come last; a block that does not end in an unconditional
 * jump, a return or {@code s_endpgm} falls through to the next.
 *
 * @param label not negative, and unique within the function
 * @param instructions the late passes edit this list in place
 */
public record Block(int label, List<Instruction> instructions) {}
