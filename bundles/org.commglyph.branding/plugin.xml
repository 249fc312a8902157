<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product name="Commglyph" application="org.eclipse.ui.ide.workbench">
      <property name="appName" value="Commglyph"/>
      <property name="preferenceCustomization" value="plugin_customization.ini"/>
      <property name="cssTheme" value="org.eclipse.e4.ui.css.theme.e4_default"/>
      <property name="applicationCSSResources" value="platform:/plugin/org.eclipse.ui.themes/images/"/>
    </product>
  </extension>
  <!-- Trace Compass's own product has this entry; its plug-ins do not. -->
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:file?after=new.ext">
      <command commandId="org.eclipse.linuxtools.tmf.ui.openFile" label="Open Trace..." mnemonic="T"/>
    </menuContribution>
  </extension>
</plugin>
