/* Stream capture. A call that breaks one of its rules fails, and invalidates the captures that it
   concerns. Those then take no more work, and end without a graph. */
#ifndef GPUCC_CAPTURE_H
#define GPUCC_CAPTURE_H

#include "streams.h"

hipError_t capture_add(struct stream *stream, const struct work *work);
hipError_t capture_record(struct stream *stream, struct event *event);
hipError_t capture_wait(struct stream *stream, struct event *event);

/* For a stream that is being destroyed. */
void capture_abandon(struct stream *stream);

hipError_t capture_allow_work(struct stream *stream);
hipError_t capture_forbid_stream_wait(struct stream *stream);
hipError_t capture_forbid_event_wait(struct event *event);
hipError_t capture_forbid_device_wait(void);

/* For a call whose effect a graph would not repeat. The capture modes say whether it is allowed. */
hipError_t capture_forbid_unsafe_call(void);

#endif
