/* The emulator's descriptors, as the bodies in sparse.def use them. `it` is the descriptor of the row. */
#define GET(kind, field, place) (it ? GIVE(place, ((const struct kind *)it)->field) : hipErrorInvalidValue)
#define SET(kind, field, value) (it ? (((struct kind *)it)->field = (value), hipSuccess) : hipErrorInvalidValue)
#define GIVE_IF_ASKED(Type, place, value) (void)GIVE((Type *)(place), value)

/* The emulator needs no buffer, but programs tell the steps of some calls apart by having one. */
enum { BUFFER_BYTES = 16 };
static hipError_t give_buffer_size(size_t *bytes) { return GIVE(bytes, BUFFER_BYTES); }

static struct sparse sparse_of(int format, int64_t rows, int64_t columns, int64_t count, const void *major, const void *minor, const void *values,
                               int major_type, int minor_type, int base, int type) {
  return (struct sparse){format, major_type, minor_type, base, .members = 1, type, rows, columns, count,
                         .major = (char *)major, (char *)minor, (char *)values, .lacks_values = !values};
}

/* Without its descriptor, it has a size that no check accepts. */
static struct sparse old_matrix(const void *it, int format, int rows, int columns, int count, const int *major, const int *minor,
                                const void *values, int type) {
  return sparse_of(format, it ? rows : -1, columns, count, major, minor, values, INT32, INT32, it ? SPARSE(it).base : 0, type);
}

/* Only the rows of a matrix's entries. */
static struct sparse indices_of(int format, int rows, int count, const int *major, int base) {
  struct sparse matrix = sparse_of(format, rows, 1, count, major, NULL, NULL, INT32, INT32, base, 0);
  matrix.lacks_minor = true;
  return matrix;
}

static struct dense dense_of(int64_t rows, int64_t columns, int64_t step, const void *values, int type, int order) {
  return (struct dense){type, order, 1, rows, columns, step, .values = (char *)values};
}

static hipError_t create_sparse(void *place, struct sparse matrix) {
  matrix.lacks_values = false;
  return check_sparse(&matrix) ?: GIVE((void **)place, duplicate(&matrix, sizeof matrix));
}

static hipError_t create_dense(void *place, struct dense matrix) { return check_dense(&matrix) ?: GIVE((void **)place, duplicate(&matrix, sizeof matrix)); }
static hipError_t create_record(void *place) { return GIVE((void **)place, NEW(struct record, -1, 1)); }
static hipError_t destroy_record(void *it) { return record_release(it), hipSuccess; }
static hipError_t destroy(const void *it) { return free((void *)it), hipSuccess; }

static hipError_t get_sparse(const void *it, int format, int64_t *rows, int64_t *columns, int64_t *count, void *major, void *minor, void *values,
                             void *major_type, void *minor_type, void *base, void *type) {
  REQUIRE_VALID(it && SPARSE(it).format == format);
  struct sparse m = SPARSE(it);
  GIVE_IF_ASKED(int64_t, rows, m.rows), GIVE_IF_ASKED(int64_t, columns, m.columns), GIVE_IF_ASKED(int64_t, count, m.count);
  GIVE_IF_ASKED(void *, major, m.major), GIVE_IF_ASKED(void *, minor, m.minor), GIVE_IF_ASKED(void *, values, m.values);
  GIVE_IF_ASKED(int, major_type, m.major_type), GIVE_IF_ASKED(int, minor_type, m.minor_type);
  GIVE_IF_ASKED(int, base, m.base), GIVE_IF_ASKED(int, type, m.type);
  return hipSuccess;
}

static hipError_t get_dense(const void *it, int64_t *rows, int64_t *columns, int64_t *step, void *values, void *type, void *order) {
  REQUIRE_VALID(it);
  struct dense m = DENSE(it);
  GIVE_IF_ASKED(int64_t, rows, m.rows), GIVE_IF_ASKED(int64_t, columns, m.columns), GIVE_IF_ASKED(int64_t, step, m.step);
  GIVE_IF_ASKED(void *, values, m.values), GIVE_IF_ASKED(int, type, m.type), GIVE_IF_ASKED(int, order, m.order);
  return hipSuccess;
}

static hipError_t batch_sparse(void *it, int members, int64_t major_stride, int64_t stride) {
  REQUIRE_VALID(members > 0 && major_stride >= 0 && stride >= 0);
  return SET(sparse, members, members) ?: SET(sparse, major_stride, major_stride) ?: SET(sparse, stride, stride);
}

static hipError_t batch_dense(void *it, int members, int64_t stride) {
  REQUIRE_VALID(members > 0 && stride >= 0);
  return SET(dense, members, members) ?: SET(dense, stride, stride);
}

static hipError_t attribute(const void *it, int which, const void *value, size_t bytes, bool sets) {
  REQUIRE_VALID(it && value && (unsigned)which <= HIPSPARSE_SPMAT_DIAG_TYPE && bytes == sizeof(int) && (!sets || *(unsigned *)value <= 1));
  int *field = which == HIPSPARSE_SPMAT_FILL_MODE ? &((struct sparse *)it)->is_upper : &((struct sparse *)it)->is_unit;
  return sets ? GIVE(field, *(int *)value) : GIVE((int *)value, *field);
}
