/** Types and the entities that declarations introduce. Only the analyser writes their fields. */
@NullMarked
package gpucc.sema.model;

import org.jspecify.annotations.NullMarked;
