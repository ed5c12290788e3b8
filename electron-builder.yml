appId: app.bullpen.desktop
productName: Bullpen
icon: assets/icon.png
directories:
  output: dist
# Everything is bundled, so no node_modules are shipped or rebuilt.
files:
  - out/**
npmRebuild: false
linux:
  category: Development
  target: [AppImage]
mac:
  category: public.app-category.developer-tools
  target: [dmg]
win:
  target: [nsis]
