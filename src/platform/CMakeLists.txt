mote_module()
