package gpucc.emulator.wave;

/** A step that uses no register but the scalar ones that its instruction names. */
@FunctionalInterface
public interface ScalarStep extends Step {}
