package gpucc.isa;

/** The place in the user's source that an instruction came from, for the line table. */
public record SourceLine(String file, int line, int column) {}
