package gpucc.frontend.preprocess;

import java.util.Map;

/**
 * How a program that is compiled at run time finds headers. No host compiler reads it, so the
 * system's are not searched, and a missing one is an error.
 *
 * @param headers contents by name, which come before any file
 * @param looksBesideIncluder whether a quoted name may be of a file in its includer's directory
 */
public record Standalone(Map<String, byte[]> headers, boolean looksBesideIncluder) {}
