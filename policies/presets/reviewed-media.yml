# For a project that accepts no generated pictures, sound or film. No program can tell, so a person looks.
requirements:
  - id: reviewed-media
    rule: Add no generated picture, sound or video. For any that you add, say in the description who made it.
    why: The rights to generated media are unclear.
    severity: review
    enforced_by: [{check: paths, forbid: ["*.{png,jpg,jpeg,gif,webp,avif,svg,ico,mp3,wav,ogg,flac,mp4,webm,mov}"]}]
