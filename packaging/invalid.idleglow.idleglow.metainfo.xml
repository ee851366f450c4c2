<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- The project has no domain, and .invalid can never be anyone's. -->
  <id>invalid.idleglow.idleglow</id>
  <name>idleglow</name>
  <summary>Live visualiser, screensaver and kiosk display</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Watch fires, bouncing balls, ray-traced models and shaders in a window or a terminal, as a screensaver, or on
      a kiosk display.
    </p>
    <ul>
      <li>Switch effects, change them and play with them from any phone</li>
      <li>Let guests join by a QR code, each with their own ball or flame</li>
      <li>Follow the music, a playlist or a schedule</li>
      <li>Add effects of your own, as shaders or as sandboxed plugins</li>
    </ul>
  </description>
  <launchable type="desktop-id">idleglow.desktop</launchable>
  <provides>
    <binary>idleglow</binary>
    <mediatype>model/obj</mediatype>
    <mediatype>model/stl</mediatype>
    <mediatype>model/gltf+json</mediatype>
    <mediatype>model/gltf-binary</mediatype>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
