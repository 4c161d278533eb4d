package gpucc.fuzz;

/**
 * One random program: source that defines {@code kernel}, for {@code harness.h} to run.
 *
 * @param id tells it from the others in a file
 * @param seed picks its input data
 * @param parallel whether it runs on several blocks of threads, rather than on one thread
 */
record Case(long id, long seed, String source, boolean parallel) {
  Case(long seed, String source, boolean parallel) {
    this(seed, seed, source, parallel);
  }

  Case variant(long newId, String changed) {
    return new Case(newId, seed, changed, parallel);
  }
}
