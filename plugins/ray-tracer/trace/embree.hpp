// Embree 3 or 4, behind one set of calls.
#pragma once

#if RAYS_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace rays {

/// Asks a scene about rays. `coherent` says that the rays of a packet run side by side.
class Query {
public:
#if RAYS_EMBREE_MAJOR >= 4
    Query(RTCScene scene, bool coherent) : scene_(scene) {
        rtcInitIntersectArguments(&nearest_);
        rtcInitOccludedArguments(&any_);
        nearest_.flags = coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
        any_.flags = nearest_.flags;
    }
    void nearest(RTCRayHit& ray) { rtcIntersect1(scene_, &ray, &nearest_); }
    void nearest(const int* valid, RTCRayHit8& rays) { rtcIntersect8(valid, scene_, &rays, &nearest_); }
    void any(const int* valid, RTCRay8& rays) { rtcOccluded8(valid, scene_, &rays, &any_); }

private:
    RTCIntersectArguments nearest_{};
    RTCOccludedArguments any_{};
#else
    Query(RTCScene scene, bool coherent) : scene_(scene) {
        rtcInitIntersectContext(&context_);
        context_.flags =
            coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
    }
    void nearest(RTCRayHit& ray) { rtcIntersect1(scene_, &context_, &ray); }
    void nearest(const int* valid, RTCRayHit8& rays) { rtcIntersect8(valid, scene_, &context_, &rays); }
    void any(const int* valid, RTCRay8& rays) { rtcOccluded8(valid, scene_, &context_, &rays); }

private:
    RTCIntersectContext context_{};
#endif
    RTCScene scene_;
};

} // namespace rays
