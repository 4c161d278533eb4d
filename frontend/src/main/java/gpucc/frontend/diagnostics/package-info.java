/** Errors, warnings and notes: how they are collected and shown. */
@NullMarked
package gpucc.frontend.diagnostics;

import org.jspecify.annotations.NullMarked;
