package gpucc.isa.program;

import gpucc.isa.Target;
import java.util.List;

/**
 * All device code and data for one target. Only as assembly may it mention undefined symbols.
 *
 * @param printfFormats the entries of the {@code amdhsa.printf} metadata
 */
public record Program(
    Target target,
    List<Function> functions,
    List<Variable> variables,
    List<String> printfFormats) {}
