/** Instructions as machine words and as assembly text. */
@NullMarked
package gpucc.isa.encoding;

import org.jspecify.annotations.NullMarked;
