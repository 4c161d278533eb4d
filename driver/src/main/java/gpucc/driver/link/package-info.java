/** Links programs, and the relocatable device code in their objects. */
@NullMarked
package gpucc.driver.link;

import org.jspecify.annotations.NullMarked;
