function love.conf(settings)
    settings.modules.audio = false
    settings.modules.sound = false
    settings.modules.joystick = false
    settings.window.width = 64
    settings.window.height = 64
end

-- The default handler shows the error in the window and waits.
function love.errorhandler(message)
    print(message)
end
