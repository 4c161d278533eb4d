"""PyOpenCL's arrays, reductions and scans, beside NumPy."""
import numpy as np
import pyopencl as cl
import pyopencl.array as array
import pyopencl.clmath as clmath

queue = cl.CommandQueue(cl.create_some_context(interactive=False))
host = np.random.default_rng(1).random(3000, dtype=np.float32)
device = array.to_device(queue, host)
np.testing.assert_allclose(clmath.exp(2 * device + device).get(), np.exp(2 * host + host), rtol=1e-6)
np.testing.assert_allclose(array.dot(device, device).get(), host @ host, rtol=1e-5)
assert array.max(device[5:]).get() == host[5:].max()
counts = array.arange(queue, 3000, dtype=np.int64)
assert (array.cumsum(counts).get() == np.arange(3000).cumsum()).all()
print("PASS")
