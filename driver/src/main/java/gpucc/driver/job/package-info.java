/** What every job takes, gives and shares. */
@NullMarked
package gpucc.driver.job;

import org.jspecify.annotations.NullMarked;
