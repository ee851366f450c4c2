/* Pictures, animations and video, at the size that you ask for: an extension of ig_host. */
#ifndef IDLEGLOW_MEDIA_H
#define IDLEGLOW_MEDIA_H

#include "bitmap.h"
#include "host.h"

/* For ig_host.extension, which gives an ig_media. */
#define IG_EXT_MEDIA "media/1"

/* For ig_param.file_types. A file is decoded by its content, whichever of these it has. */
#define IG_PICTURE_TYPES "png,jpg,jpeg,jpe,jfif,webp,heic,heif,avif,gif,svg"
#define IG_VIDEO_TYPES "mp4,m4v,mov,mkv,webm,avi,mpg,mpeg,ts,mts,m2ts,ogv,wmv,flv,3gp,mxf"

/* What a file may be. */
enum { IG_MEDIA_PICTURE = 1 << 0, IG_MEDIA_VIDEO = 1 << 1 };

enum {
    IG_CLIP_TRANSPARENT = 1 << 0, /* it may have pixels that are not opaque */
    IG_CLIP_SCALABLE = 1 << 1     /* it is a drawing, which is sharp at any size */
};

enum { IG_READ_PREMULTIPLIED = 1 << 0 };

/* An open file. The host owns it, until `close`. */
typedef struct ig_clip {
    uint32_t size;
    uint32_t flags;
    uint32_t width; /* upright, in square pixels */
    uint32_t height;
    double seconds; /* its length, as the file states it; 0 for a still picture, and negative if unknown */
} ig_clip;

/* Good for as long as the ig_host that gave it. Use each clip from one thread at a time. */
typedef struct ig_media {
    uint32_t size;

    /* `kinds` has IG_MEDIA_ flags. You may close `descriptor` afterwards. Returns NULL with the reason if the
     * file is of another kind, broken or too large. Damage deep in a file shows only in `read`. */
    const ig_clip* (*open)(const ig_host* host, int descriptor, uint32_t kinds, ig_error* error);
    /* The same for a picture in memory, which is copied. */
    const ig_clip* (*open_picture)(const ig_host* host, const void* bytes, size_t count, ig_error* error);

    /* Moves to the frame that shows at `seconds`, and says whether that is another. Past its end a clip
     * starts again, with no gap. A video plays forwards only: an earlier time than the last leaves it where
     * it is. */
    bool (*seek)(const ig_clip* clip, double seconds, bool* changed, ig_error* error);
    /* Stretches the present frame over all of `target`, in sRGB. `flags` has IG_READ_ flags. A large picture
     * is shrunk as it is decoded, and each call decodes a still one again. */
    bool (*read)(const ig_clip* clip, const ig_bitmap* target, uint32_t flags, ig_error* error);

    void (*close)(const ig_clip* clip);
} ig_media;

#endif
