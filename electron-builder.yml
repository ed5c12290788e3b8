appId: app.bullpen.desktop
productName: Bullpen
icon: assets/icon.png
artifactName: bullpen-${version}-${os}-${arch}.${ext}
directories:
  output: dist
# Everything is bundled, so no node_modules are shipped or rebuilt.
files:
  - out/**
  - "!node_modules"
npmRebuild: false
electronLanguages: [en, en-US, en-GB, ko]
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping fuses breaks the signature, and macOS on Arm runs nothing without one.
  resetAdHocDarwinSignature: true
linux:
  category: Development
  executableName: bullpen-app
  target: [AppImage, tar.gz]
mac:
  category: public.app-category.developer-tools
  entitlements: electron/entitlements.plist
  entitlementsInherit: electron/entitlements.plist
  extendInfo:
    NSAppleEventsUsageDescription: Bullpen selects the terminal tab of the session that you go to.
  target:
    - target: dmg
      arch: [arm64, x64]
win:
  target: [nsis]
