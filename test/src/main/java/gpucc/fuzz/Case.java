package gpucc.fuzz;

/**
 * One random program: source that defines {@code kernel}, for {@code harness.h} to run.
 *
 * @param parallel whether it runs on several blocks of threads, rather than on one thread
 */
record Case(long seed, String source, boolean parallel) {
  Case withSource(String changed) {
    return new Case(seed, changed, parallel);
  }
}
