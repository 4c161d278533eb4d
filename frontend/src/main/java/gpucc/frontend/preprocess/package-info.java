/** The C++ preprocessor: includes, conditionals and macros. */
@NullMarked
package gpucc.frontend.preprocess;

import org.jspecify.annotations.NullMarked;
