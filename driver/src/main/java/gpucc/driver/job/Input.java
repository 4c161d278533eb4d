package gpucc.driver.job;

/** A file, or a word for the linker; their order matters. */
public record Input(String text, InputKind kind) {}
